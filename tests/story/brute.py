"""Every solution of each story in fixtures/stories, by brute force. No model saw this file."""

from itertools import combinations, permutations, product


def matchings(first, *others):
    """Each logic grid, as its rows and as a map from an item to its row."""
    for columns in product(*map(permutations, others)):
        rows = tuple(zip(first, *columns, strict=True))
        yield rows, {item: row for row in rows for item in row}


def amount(label):
    return int("".join(filter(str.isdigit, label)))


def _pastries():
    names = ("Zoë", "José", "Renée"), ("éclair", "scone", "strudel"), ("$1.50", "$2.25", "$3.00")
    for rows, of in matchings(*names):
        yield rows, of, {item: amount(row[2]) for item, row in of.items()}


def bakery():
    return [
        rows
        for rows, of, paid in _pastries()
        if paid["José"] == paid["scone"] + 75
        and of["José"][1] not in ("scone", "éclair")
        and paid["éclair"] == 2 * paid["Renée"]
    ]


def bakery_clash(without=None):
    def clues(of, paid):
        yield paid["Zoë"] == paid["scone"] + 150
        yield of["José"][1] != "éclair"
        yield paid["Renée"] > paid["Zoë"]

    return [
        rows
        for rows, of, paid in _pastries()
        if all(holds or n == without for n, holds in enumerate(clues(of, paid), 1))
    ]


def boats():
    places = list(permutations(range(1, 6)))
    names = (
        "green white yellow black red Dane Greek Chilean Kenyan Welshman "
        "parrot tortoise ferret cat goose"
    )
    found = []
    for colours, owners in product(places, places):
        (green, white, yellow, black, red), (dane, greek, chilean, kenyan, welsh) = colours, owners
        if (dane, greek, yellow, dane, welsh) != (green, 3, 1, 5, white) or black > red:
            continue
        for animals in places:
            parrot, tortoise, ferret, cat, _ = animals
            next_door = abs(chilean - tortoise) == 1
            if (parrot, ferret, cat, tortoise) == (white + 1, kenyan, red, green) and next_door:
                at = dict(zip(names.split(), colours + owners + animals, strict=True))
                found.append([(str(n), *(k for k in at if at[k] == n)) for n in range(1, 6)])
    return found


def mergers():
    dates = ("February 26, 2024", "March 1, 2024", "March 5, 2024", "March 9, 2024")
    firms = alesund, brightwell, cordoba, dunmore = (
        "Ålesund Marine",
        "Brightwell",
        "Córdoba Foods",
        "Dunmore",
    )
    prices = [f"${2_500_000_000 * n:,}" for n in range(1, 5)]
    found = []
    for rows, of in matchings(
        dates, firms, prices, [f"{750_000 + 500_000 * n:,}" for n in range(4)]
    ):
        day = {item: 4 * dates.index(row[0]) for item, row in of.items()}
        price, shares = ({item: amount(row[n]) for item, row in of.items()} for n in (2, 3))
        if (
            day[brightwell] == day["1,250,000"] - 4
            and price[dunmore] == 3 * price[cordoba]
            and price[dates[3]] == price[dates[0]] - 5_000_000_000
            and shares[alesund] == shares[dunmore] + 1_000_000
            and day[cordoba] == day[alesund] - 8
            and shares[prices[3]] == 2 * shares[cordoba] - 250_000
        ):
            found.append(rows)
    return found


def clinic():
    people = lind, achterberg, nunez, ohara = (
        "Mr. Lind",
        "Mrs. Achterberg",
        "Ms. Núñez",
        "Mr. O'Hara",
    )
    times = "11:15 a.m.", "12:00 p.m.", "12:45 p.m.", "1:30 p.m."
    found = []
    for rows, of in matchings(people, times):
        at = {person: 45 * times.index(of[person][1]) for person in people}
        if at[nunez] == at[ohara] + 90 and at[achterberg] < at[lind] < 135:
            found.append(rows)
    return found


def garden_open():
    months = "March", "April", "May"
    return [
        rows
        for rows, of in matchings(months, ("Ebba", "Florin", "Gus"), ("birch", "maple", "rowan"))
        if months.index(of["Ebba"][0]) + 1 == months.index(of["maple"][0]) and "rowan" in of["Gus"]
    ]


def knights():
    return [
        tuple(
            zip(
                ("Ada", "Bram", "Cleo"),
                ["knight" if k else "knave" for k in (a, b, c)],
                strict=True,
            )
        )
        for a, b, c in product((True, False), repeat=3)
        if a != b and b == (a == c) and c == (not (a and b and c) and a) and b == (not c or b)
    ]


def knights_clash(without=None):
    return [
        (d, e, f)
        for d, e, f in product((True, False), repeat=3)
        if all(
            ok or who == without
            for who, ok in {"Dara": d != e, "Fay": f == d, "Emil": e == d}.items()
        )
    ]


def _films():
    days = permutations(range(1, 6))
    return [(h, i, j, k, n) for h, i, j, k, n in days if i < k and j == h + 1 and 1 < n < 5]


def _teams():
    return [
        team
        for team in map(set, combinations("FGHIJ", 3))
        if not {"F", "G"} <= team and ("H" not in team or "I" in team) and team & {"G", "J"}
    ]


def _letters(test, options_by_solution):
    columns = zip(*options_by_solution, strict=True)
    return [letter for letter, truths in zip("ABCDE", columns, strict=False) if test(truths)]


def _never(truths):
    return not any(truths)


def films_must():
    return _letters(all, [(h == 3, n == 4, j == 4, n == 3) for h, _, j, k, n in _films() if k == 2])


def films_could():
    return _letters(any, [(h == 5, k == 1, i == 4, j == 1) for h, i, j, k, _ in _films()])


def films_open():
    return _letters(any, [(h == 1, k == 1, n == 3) for h, _, _, k, n in _films()])


def team_cannot():
    options = [({*"FJ"} <= t, {*"FH"} <= t, not t & {*"FH"}, "J" not in t) for t in _teams()]
    return _letters(_never, options)


def team_except():
    options = "GHI", "FIJ", "GHJ", "HIJ", "GIJ"
    return _letters(_never, [[team == set(option) for option in options] for team in _teams()])


def heights():
    return {p > n for n, o, p, q in permutations(range(4)) if n > o > q > p and o > 0}


def heights_open():
    return {p > n for n, o, p, q in permutations(range(4)) if n > o > q and p > q}


def workshop():
    """The best schedules, as start times of cutting, drilling, painting and packing."""
    valid = [
        (c, d, p, k)
        for c, d, p, k in product(range(540, 900, 30), repeat=4)
        if (c + 60 <= d or d + 90 <= c) and p >= c + 60 and k >= max(d + 90, p + 120)
    ]
    best = min(starts[3] for starts in valid)
    return [[f"{t // 60}:{t % 60:02}" for t in starts] for starts in valid if starts[3] == best]


def couriers():
    towns = "Évora", "Faro", "Guarda"
    charges = {"Rui": (410, 625, 500), "Sofia": (395, 550, 505), "Telmo": (420, 575, 640)}
    totals = {
        tuple(zip(towns, who, strict=True)): sum(charges[name][n] for n, name in enumerate(who))
        for who in permutations(charges)
    }
    return [(rows, total) for rows, total in totals.items() if total == min(totals.values())]


def jugs(small=3, large=7, goal=1):
    """The shortest plans, as the contents after each move."""
    paths, seen = [((0, 0),)], set()
    while paths and not any(path[-1][1] == goal for path in paths):
        seen |= {path[-1] for path in paths}
        longer = []
        for path in paths:
            s, b = path[-1]
            there, back = min(s, large - b), min(b, small - s)
            moves = {
                (small, b),
                (s, large),
                (0, b),
                (s, 0),
                (s - there, b + there),
                (s + back, b - back),
            }
            longer += [(*path, state) for state in moves - seen]
        paths = longer
    return [path[1:] for path in paths if path[-1][1] == goal]


def jugs_never():
    return jugs(2, 4, 3)


def ledger():
    entries = {"north": 4_294_967_297, "south": 3_000_000_019, "east": 1_294_967_279, "west": 1}
    pairs = combinations(entries, 2)
    return [p for p in pairs if sum(map(entries.get, p)) == 4_294_967_298 and "north" not in p]


def _crossings(start, moves, most):
    """Each way from `start` to an empty near side in up to `most` moves, as (cost, movers)."""
    ways = [(0, (), frozenset(start))]
    for step in range(most):
        ways = [
            (cost + price, (*path, movers), near ^ movers)
            for cost, path, near in ways
            for price, movers in moves(frozenset(start) - near if step % 2 else near)
        ]
        yield from ((cost, path) for cost, path, near in ways if not near)


def ferry():
    def moves(here):
        for cargo in [set(), *({item} for item in here)]:
            left = here - cargo
            if "hen" not in left or len(left) == 1:
                yield 1, frozenset(cargo)

    ways = list(_crossings({"fox", "hen", "grain"}, moves, 9))
    return [path for cost, path in ways if cost == min(ways)[0]]


def tunnel():
    pace = {"Arno": 1.5, "Bea": 2.5, "Cas": 6}

    def moves(here):
        for group in [*combinations(here, 1), *combinations(here, 2)]:
            yield max(map(pace.get, group)), frozenset(group)

    return min(cost for cost, _ in _crossings(pace, moves, 7))


def spy():
    found = []
    for a, b, c in permutations(("knight", "knave", "spy")):
        said = [(a, a != "knave"), (b, a == "spy"), (c, a == "spy" and c == "knave")]
        said += [(b, c != "knight"), (a, b != "knave")]
        if all(who == "spy" or true == (who == "knight") for who, true in said):
            found.append((("A", a), ("B", b), ("C", c)))
    return found


def market():
    names = muller, ozturk, weiss = "Frau Müller", "Frau Öztürk", "Frau Weiß"
    grams = {"750 g": 750, "1,5 kg": 1500, "3 kg": 3000}
    goods, prices = ("Äpfel", "Birnen", "Kürbis"), ("2,40 €", "3,15 €", "4,80 €")
    return [
        rows
        for rows, of in matchings(names, goods, grams, prices)
        if grams[of[ozturk][2]] == 2 * grams[of["Birnen"][2]]
        and amount(of["Kürbis"][3]) == amount(of[weiss][3]) + 75
        and of[muller][2:] == ("3 kg", "4,80 €")
    ]


def grants():
    cents = {"dam": 250000000025, "port": 250000000026, "railway": 249999999999, "school": 10**8}
    people = {"dam": 70_000, "port": 65_000, "railway": 60_000, "school": 4_000}
    sets = [s for n in range(5) for s in combinations(cents, n)]
    served = {s: sum(map(people.get, s)) for s in sets if sum(map(cents.get, s)) <= 500000000050}
    return [s for s in served if served[s] == max(served.values())]


def table():
    def beside(x, y):
        return (x - y) % 6 in (1, 5)

    options = [
        (beside(c, a), beside(e, d), beside(f, b))
        for a, b, c, d, e, f in permutations(range(6))
        if (a - d) % 6 == 3 and beside(a, b) and not beside(c, b) and not beside(e, a)
    ]
    return _letters(_never, options) or ["D"]


def wolves():
    return [
        (i, j, k)
        for i, j, k in product((True, False), repeat=3)
        if i == (not j and not k) and j == (i + j + k == 2) and k != i and j == k and i + j + k != 1
    ]


def seasons():
    """Each cousin's season, from spring as 1, and row."""
    found = []
    for born, rows in product(permutations(range(1, 5)), repeat=2):
        (lise, marek, nia, oren), row = born, dict(zip(born, rows, strict=True))
        if nia == lise + 1 and oren == 4 and row[4] == row[1] + 2 and marek < lise and row[3] == 4:
            found.append(
                dict(
                    zip(("Lise", "Marek", "Nia", "Oren"), zip(born, rows, strict=True), strict=True)
                )
            )
    return found


def sprint():
    times = "49.98 s", "50.23 s", "50.48 s", "50.73 s"
    runners = vries, ndiaye, briain, zhang = "de Vries", "N'Diaye", "Ó Briain", "Zhang"
    found = []
    for rows, of in matchings(times, "3456", runners):
        time, lane = ({item: amount(row[n]) for item, row in of.items()} for n in (0, 1))
        if (
            time[zhang] == time["6"] + 25
            and time[ndiaye] == time[vries] - 50
            and (lane[briain], abs(lane[zhang] - 4)) == (4, 1)
            and time[briain] < time[times[3]]
            and lane[times[3]] < lane[zhang]
            and time["3"] > time["5"]
        ):
            found.append(rows)
    return found
