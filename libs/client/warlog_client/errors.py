from warlog_engine.told import Problem


class ProblemError(Exception):
    """The server refused. `code` is stable, and `faults` names each bad order or field."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(f"{problem.code}: {problem.detail}")
        self.status = problem.status
        self.code = problem.code
        self.detail = problem.detail
        self.faults = problem.faults
        self.receipt = problem.receipt
