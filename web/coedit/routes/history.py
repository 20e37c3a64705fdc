"""Versions, authorship and export."""

from coedit.calls import Routes
from coedit.runtime import Service

routes = Routes()
services: tuple[Service, ...] = ()
