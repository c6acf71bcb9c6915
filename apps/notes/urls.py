from django.urls import path

from .uploads import views

app_name = "notes"
urlpatterns = [
    path("media/pictures/", views.picture, name="picture"),
    path("media/sounds/", views.sound, name="sound"),
]
