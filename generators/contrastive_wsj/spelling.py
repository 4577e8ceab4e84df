"""How treebanks and tokenisers write what a person would write otherwise."""

ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "\\/": "/",
    "\\*": "*",
    "&lt;": "<",
    "&gt;": ">",
    "&amp;": "&",
    # Quotes keep their direction until the words are joined; then all are written straight.
    "``": "“",
    "''": "”",
    "‘": "`",
    "’": "'",
    "…": "...",
    "—": "--",
}

# Written as one word with the token before: does n't, the firm 's, 5 %
CLITICS = frozenset({"'s", "n't", "'re", "'ve", "'ll", "'d", "'m", "%"})

# Written as one word with the number after: $ 5
CURRENCIES = frozenset({"$", "#", "£", "€", "¥", "US$", "C$", "A$", "HK$", "NZ$"})

# Put before a token that continues the word before it.
JOINER = "\N{WORD JOINER}"

OPENING = "([{“`"
CLOSING = ")]}”.,;:!?"
STRAIGHT_QUOTES = "\"'"
