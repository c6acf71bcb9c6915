from django.core.exceptions import ValidationError

from .models import OPERATOR_EMAIL, Learner

MAX_PASSWORD_LENGTH = 1000
OPERATOR_PASSWORD_HELP = (
    f"The password of {OPERATOR_EMAIL} is set where Mnemo is hosted. "
    "Change it there, and restart Mnemo."
)


class MaximumLengthValidator:
    def validate(self, password: str, user: object = None) -> None:
        if len(password) > MAX_PASSWORD_LENGTH:
            raise ValidationError(self.get_help_text(), code="password_too_long")

    def get_help_text(self) -> str:
        return f"A password can have at most {MAX_PASSWORD_LENGTH:,} characters."


class OperatorValidator:
    """Every start gives that account the variable's password, so no form or command may."""

    def validate(self, password: str, user: Learner | None = None) -> None:
        if user and user.is_operator:
            raise ValidationError(OPERATOR_PASSWORD_HELP, code="operator_password")

    def get_help_text(self) -> str:
        return OPERATOR_PASSWORD_HELP
