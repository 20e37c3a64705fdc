from tests.support.replies import replies_fit_their_models  # noqa: F401
