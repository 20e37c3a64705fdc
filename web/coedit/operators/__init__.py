"""What operators use: the admin page, metrics, retention and replicas."""

from coedit.calls import Routes
from coedit.runtime import Service

routes = Routes()
services: tuple[Service, ...] = ()
