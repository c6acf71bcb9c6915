from ...outcomes import UnusableFileError


class DamagedError(UnusableFileError):
    def __init__(self, problem: str) -> None:
        super().__init__(
            f"This account file is damaged or has been edited: {problem}. Export the account again."
        )
        self.problem = problem


class LayoutError(DamagedError):
    def __init__(self) -> None:
        super().__init__("it is not laid out as an account file is")
