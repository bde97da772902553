"""A tiny puzzle, and a scripted reply that teaches it."""

from logot import Example

RULES = """\
Put a post in some cells.
1. Each row has exactly one post.
2. No post stands in a pond.
3. No two posts share a column.

A dot is land and ~ a pond. The solution has o for a post.
"""
EXAMPLES = (
    Example("~ . .\n~ ~ .\n. . .\n", "- o -\n- - o\no - -\n"),
    Example(". ~\n. .\n", "o -\n- o\n"),
)
TOML = """\
no_code = [5, 6]
[inputs]
"size(R,C)" = "the grid has R rows and C columns"
"pond(R,C)" = "row R, column C is a pond"
[outputs]
"post(R,C)" = "row R, column C has a post"
[view]
type = "grid"
predicate = "post"
mark = "o"
blank = "-"
[[grid.parts]]
cells."." = ""
cells."~" = "pond({row},{column})"
"""
PONDS = ":- post(R,C), pond(R,C)."
COLUMNS = ":- post(R,C), post(S,C), R < S."
ASP = f"""\
%% 1
{{ post(1..R,1..C) }} :- size(R,C).
%% 2
:- size(N,_), R = 1..N, not 1 {{ post(R,C) }} 1.
%% 3
{PONDS}
%% 4
{COLUMNS}
"""
REPLY = f"Here it is.\n```toml\n{TOML}```\n```asp\n{ASP}```\n"
TOO_STRICT = REPLY.replace(PONDS, ":- post(R,C), pond(R,_), C = 2.")
TOO_LAX = REPLY.replace(COLUMNS, ":- post(R,C), post(S,C), R + 9 < S.")
