"""A model whose replies the test supplies."""

from returns.result import Success

from logot import Model, Reply


class Script:
    """Gives `replies` in order, or calls the one function among them with the last message."""

    def __init__(self, *replies, small=False):
        self.replies, self.asked, self.forgotten = list(replies), [], []
        self.model = Model("scripted", self.ask, forget=self.forgotten.append, small=small)

    def ask(self, request):
        self.asked.append(request)
        if callable(self.replies[0]):
            reply = self.replies[0](request.messages[-1].content)
        else:
            reply = self.replies.pop(0)
        return Success(Reply(reply) if isinstance(reply, str) else reply)
