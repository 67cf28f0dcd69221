"""Strategies: a lookahead, rules in order, and boards to learn by sight.

`document` says what one is, and `choosing` picks moves by it. `proof` follows it against every reply.
`search` finds one by `annealing`: it makes small `changes` to a list of rules, and counts their boards in a `trial`.
"""
