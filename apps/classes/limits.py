MAX_TEAM_NAME_LENGTH = 100
MAX_TEAMS = 100  # that one learner is in
MAX_MEMBERS = 1000
MAX_NAME_LENGTH = 80  # of a pupil
MAX_ROSTER_NAMES = 200  # in one paste
MAX_ASSIGNMENTS = 200  # of one class
MAX_ASSIGNED_ITEMS = 2000
MAX_ANSWER_KEPT = 100  # characters of a wrong answer, for the teacher
