"""Why a premise gets no hypotheses."""

REASONS = {
    "no-rang": "The text has no 让.",
    "several-rang": "More than one 让 could be the marker, and the slots do not say which.",
    "too-long": "The text has more than 300 characters.",
    "no-reading": "The row has no reading, or its reading is `skip`.",
    "lexical": "让 is a verb of its own or part of a word: 让座, 转让, 让他三分.",
    "imperative": "A command or a proposal: 让我想想, 别让他走.",
    "question": "A question asserts nothing: 谁让你来的？",
    "negated": "让 is negated: 他没让雨淋着.",
    "modal": "Possible, future, intended or nearly so: 这会让他生气, 他差点让车撞了.",
    "conditional": "In a condition or its consequence: 要是让他看见了，就麻烦了.",
    "embedded": "Wished, feared, said or done for a purpose: 她坚持让我留下.",
    "relative-clause": "让 is inside a noun phrase: 这是一个让人头疼的问题.",
    "request": "A request that need not have been carried out: 经理让我写报告.",
    "no-subject": "N1 is not in the sentence, or cannot be told from the words around it.",
    "unclear-slots": "No split of what follows 让 gives a noun phrase and a predicate.",
    "slots-mismatch": "The given `n1`, `n2` or `vp` is not where it belongs in the premise.",
    "foil-also-true": "The hypothesis that should not follow does: 这股味道让我恶心, 他让老师碰见了.",
    "unsupported-predicate": "No rule turns this passive into a fluent active clause.",
    "no-result-state": "Controlled templates: the predicate names no result that holds of one party alone.",
    "unbalanced": "With `--balance`: a premise of the more frequent reading, left out at random.",
}
