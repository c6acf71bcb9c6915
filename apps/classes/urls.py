from django.urls import path

from .assignments import views as assignments
from .joining import teacher_views
from .joining import views as joining
from .results import views as results
from .views import invitations, reading, shares, teams, updates

app_name = "classes"
urlpatterns = [
    path("library/decks/<uuid:deck_id>/share/", shares.share, name="share"),
    path("library/decks/<uuid:deck_id>/share/reset/", shares.reset, name="reset_link"),
    path("library/decks/<uuid:deck_id>/updates/", updates.updates, name="updates"),
    path("library/shared/<slug:token>/", reading.read, name="shared"),
    path("library/shared/<slug:token>/copy/", reading.copy, name="copy"),
    path("library/shared/<slug:token>/study/", reading.flip, name="flip"),
    path("library/shared/<slug:token>/media/<uuid:digest>/", reading.media, name="shared_media"),
    path("library/join/<slug:token>/", invitations.join, name="join"),
    path("library/teams/", teams.index, name="teams"),
    path("library/teams/<uuid:team_id>/", teams.detail, name="team"),
    path("library/teams/<uuid:team_id>/name/", teams.introduce, name="introduce"),
    path("library/teams/<uuid:team_id>/settings/", teams.rename, name="team_settings"),
    path("library/teams/<uuid:team_id>/invitation/", invitations.reset, name="reset_invitation"),
    path("library/teams/<uuid:team_id>/leave/", teams.leave, name="leave_team"),
    path("library/teams/<uuid:team_id>/delete/", teams.delete, name="delete_team"),
    path("library/members/<uuid:member_id>/remove/", teams.remove, name="remove_member"),
    path("join/", joining.enter_code, name="enter_code"),
    path("classes/<uuid:team_id>/pupils/", teacher_views.invite, name="invite"),
    path("classes/<uuid:team_id>/pupils/count/", teacher_views.joined, name="joined"),
    path("classes/<uuid:team_id>/code/", teacher_views.change_code, name="change_code"),
    path("classes/<uuid:team_id>/slips/", teacher_views.slips, name="slips"),
    path("classes/<uuid:team_id>/assign/", assignments.new, name="assign"),
    path("classes/<uuid:team_id>/assign-again/", results.assign_again, name="assign_again"),
    path("classes/<uuid:team_id>/mistakes/", results.mistakes, name="mistakes"),
    path("classes/<uuid:team_id>/results.csv", results.download, name="download"),
    path("pupils/<uuid:member_id>/", results.pupil, name="pupil"),
    path("pupils/<uuid:member_id>/password/", teacher_views.reset_password, name="reset_password"),
    path("pupils/<uuid:member_id>/teacher/", teacher_views.make_teacher, name="make_teacher"),
    path("assignments/<uuid:assignment_id>/", results.assignment, name="assignment"),
    path("assignments/<uuid:assignment_id>/edit/", assignments.edit, name="edit_assignment"),
    path("assignments/<uuid:assignment_id>/delete/", assignments.delete, name="delete_assignment"),
    path("work/<uuid:work_id>/start/", assignments.start, name="start"),
]
