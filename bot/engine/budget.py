"""The operator's cap on what one command may spend."""

from bot.engine.model import Answer, Model, ModelError, Request

# A model with no known price is counted as a costly one, so that the cap still holds.
ASSUMED_DOLLARS_PER_TOKEN = 10 / 1_000_000


class Budget:
    """Starts no call once `limit` US dollars are spent. Calls already under way finish."""

    def __init__(self, model: Model, limit: float) -> None:
        self._model = model
        self._limit = limit
        self._spent = 0.0

    async def ask(self, request: Request) -> Answer:
        if self._spent >= self._limit:
            raise ModelError(
                f"This command has spent its budget of ${self._limit:.2f}. Run the remaining "
                "playbooks one at a time, or ask the operator to raise DRAFTHAND_MAX_COST."
            )
        answer = await self._model.ask(request)
        assumed = answer.usage.tokens * ASSUMED_DOLLARS_PER_TOKEN
        self._spent += assumed if answer.cost is None else answer.cost
        return answer
