from typing import Any

from django import forms

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck
from apps.content.wording import counted

from .limits import MAX_NAME_LENGTH, MAX_TEAM_NAME_LENGTH
from .models import Membership, Team
from .queries import teams_to_share_with


class TeamForm(forms.ModelForm[Team]):
    class Meta:
        model = Team
        fields = ["name"]
        labels = {"name": "Team name"}
        widgets = {"name": forms.TextInput({"dir": "auto"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_class:
            self.fields["name"].label = "Class name"


class ClassForm(forms.Form):
    name = forms.CharField(
        label="Class name", max_length=MAX_TEAM_NAME_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )
    teacher_name = forms.CharField(
        label="What your pupils call you",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )


class NameForm(forms.Form):
    display_name = Learner._meta.get_field("display_name").formfield(required=True)


class ProgressForm(forms.ModelForm[Membership]):
    class Meta:
        model = Membership
        fields = ["shows_progress"]
        labels = {"shows_progress": "Show the owner when I last studied and what I miss most"}
        help_texts = {
            "shows_progress": "Only misses in material shared with this team are shown, and no "
            "other member sees them. You can turn this off at any time."
        }


class ShareForm(forms.Form):
    audience = forms.ChoiceField(
        label="Who can read and copy it",
        choices=[("private", "Only me"), ("team", "A team"), ("public", "Anyone with the link")],
        widget=forms.RadioSelect,
    )
    teams = forms.ModelMultipleChoiceField(
        Team.objects.none(),
        label="Teams that see it",
        to_field_name="uuid",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    alone = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, deck: Deck) -> None:
        self.own_teams = teams_to_share_with(deck.owner)
        teams = list(self.own_teams.filter(memberships__shares__deck=deck))
        audience = "team" if teams else "private"
        if deck.shares.filter(membership=None).exists():
            audience = "public"
        alone = deck.shares.filter(alone=True).exists()
        super().__init__(data, initial={"audience": audience, "teams": teams, "alone": alone})
        self.beneath = tree.beneath(deck).count()
        self.fields["alone"].label = f"Leave out the {counted(self.beneath, 'deck')} inside it"
        self.fields["teams"].queryset = self.own_teams  # type: ignore[attr-defined]

    def clean(self) -> None:
        audience = self.cleaned_data.get("audience")
        if audience == "private":
            self.cleaned_data["teams"] = []
        elif audience == "team" and not self.cleaned_data.get("teams"):
            if len(self.own_teams) == 1:
                self.cleaned_data["teams"] = self.own_teams
            else:
                self.add_error("audience", "Choose at least one team.")
