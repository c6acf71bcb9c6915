from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .languages import language_choices
from .logins import NO_ADDRESS
from .models import OPERATOR_EMAIL, Learner
from .throttling import Rate
from .time_zones import time_zone_choices

EMAIL_TAKEN = "There is already an account with this e-mail address."
PASSWORD_HELP = "At least 8 characters, and not a common password."
CURRENT_PASSWORD_INPUT = forms.PasswordInput(attrs={"autocomplete": "current-password"})
PASSWORD_CHECKS = Rate("password check", 5, timedelta(minutes=10))
TOO_MANY_TRIES = "Too many tries. Wait 10 minutes."


def confirm_password(learner: Learner, password: str) -> None:
    """Throttled, or a browser left logged in could be used to guess the password."""
    if not PASSWORD_CHECKS.allows(learner.uuid, timezone.now()):
        raise forms.ValidationError(TOO_MANY_TRIES, code="throttled")
    if not learner.check_password(password):
        raise forms.ValidationError("That is not your password.", code="wrong_password")
    PASSWORD_CHECKS.reset(learner.uuid)


class UniqueEmailForm(forms.ModelForm[Learner]):
    def clean_email(self) -> str:
        email = Learner.objects.normalize_email(self.cleaned_data["email"])
        if email != self.instance.email and OPERATOR_EMAIL in (email, self.instance.email):
            raise forms.ValidationError(
                f"{OPERATOR_EMAIL} is kept for whoever runs this Mnemo.", code="reserved"
            )
        if email != self.instance.email and email.endswith(NO_ADDRESS):
            raise forms.ValidationError("Give an address that can receive mail.", code="reserved")
        if Learner.objects.filter(email=email).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(EMAIL_TAKEN, code="taken")
        return email


class SignUpForm(UniqueEmailForm, auth_forms.BaseUserCreationForm[Learner]):
    native_language = forms.ChoiceField(choices=language_choices, initial="en", required=False)
    time_zone = forms.ChoiceField(
        choices=time_zone_choices,
        initial="UTC",
        required=False,
        widget=forms.Select(attrs={"data-time-zone": "choose"}),
    )

    class Meta:
        model = Learner
        fields = ["email", "password1", "password2", "native_language", "time_zone"]
        widgets = {"email": forms.EmailInput(attrs={"autocomplete": "email"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
        if self.is_bound:
            # A form that comes back with an error keeps the zone that was chosen.
            del self.fields["time_zone"].widget.attrs["data-time-zone"]

    def clean_native_language(self) -> str:
        return str(self.cleaned_data["native_language"] or self.instance.native_language)

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.instance.time_zone)


class FirstAccountForm(SignUpForm):
    admin_password = forms.CharField(
        help_text="The one that you gave when you set this Mnemo up.",
        widget=forms.PasswordInput(attrs={"autocomplete": "off", "autofocus": True}),
    )
    field_order = ["admin_password"]

    def __init__(self, *args: Any, ip: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ip = ip

    def clean_admin_password(self) -> None:
        if not PASSWORD_CHECKS.allows(self.ip, timezone.now()):
            raise forms.ValidationError(TOO_MANY_TRIES, code="throttled")
        given = self.cleaned_data["admin_password"]
        if not constant_time_compare(given, settings.OPERATOR_PASSWORD):
            raise forms.ValidationError("That is not the admin password.", code="wrong_password")
        PASSWORD_CHECKS.reset(self.ip)


class LoginForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(
        label="E-mail or login name",
        max_length=254,
        widget=forms.TextInput(attrs={"autofocus": True, "inputmode": "email"}),
    )
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That login and password do not match an account.",
    }


class ProfileForm(forms.ModelForm[Learner]):
    time_zone = forms.ChoiceField(
        choices=time_zone_choices,
        help_text="Your study day starts at 04:00 in this zone.",
        widget=forms.Select(attrs={"data-time-zone": "offer"}),
    )

    class Meta:
        model = Learner
        fields = ["display_name", "native_language", "time_zone"]
        widgets = {"display_name": forms.TextInput(attrs={"dir": "auto", "autocomplete": "name"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["native_language"] = forms.ChoiceField(
            choices=language_choices(self.instance.native_language)
        )
        zone = self.fields["time_zone"]
        assert isinstance(zone, forms.ChoiceField)
        zone.choices = time_zone_choices(self.instance.time_zone)


class EmailChangeForm(UniqueEmailForm):
    current_password = forms.CharField(strip=False, widget=CURRENT_PASSWORD_INPUT)

    class Meta:
        model = Learner
        fields = ["email"]
        labels = {"email": "New e-mail"}

    def clean_current_password(self) -> None:
        confirm_password(self.instance, self.cleaned_data["current_password"])


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class PasswordChangeForm(NewPasswordForm):
    old_password = forms.CharField(
        label="Current password", strip=False, widget=CURRENT_PASSWORD_INPUT
    )
    field_order = ["old_password"]

    def clean_old_password(self) -> None:
        confirm_password(self.user, self.cleaned_data["old_password"])


class ResetRequestForm(forms.Form):
    email = forms.EmailField(
        label="E-mail", widget=forms.EmailInput(attrs={"autocomplete": "email"})
    )


class ForgetMeForm(forms.Form):
    password = forms.CharField(label="Your password", strip=False, widget=CURRENT_PASSWORD_INPUT)

    def __init__(self, learner: Learner, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.learner = learner

    def clean_password(self) -> None:
        confirm_password(self.learner, self.cleaned_data["password"])
