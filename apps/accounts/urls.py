from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from . import password_reset, views
from .forms import LoginForm
from .locking import ignores_hold

log_in = LoginView.as_view(
    template_name="accounts/login.html", form_class=LoginForm, redirect_authenticated_user=True
)

app_name = "accounts"
urlpatterns = [
    path("signup/", views.sign_up, name="signup"),
    path("login/", log_in, name="login"),
    path("password-reset/", password_reset.ask_for_link, name="password_reset"),
    path(
        "password-reset/<uidb64>/<token>/",
        password_reset.ChoosePassword.as_view(),
        name="choose_password",
    ),
    path("logout/", ignores_hold(LogoutView.as_view()), name="logout"),
    path("settings/", views.edit_settings, name="settings"),
    path("settings/email/", views.change_email, name="change_email"),
    path("settings/password/", views.change_password, name="change_password"),
    path("settings/forget-me/", views.forget_me, name="forget_me"),
]
