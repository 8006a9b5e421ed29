"""`TextBot`, with scripted replies."""

import pytest

import tabletop_engine as tt
from tabletop_engine.bots.text_bot import option_in
from tabletop_engine.games import light_in_the_dark as lid

LIGHT = "light_in_the_dark"
OPTIONS = [
    lid.Step("09.f"),
    lid.Use("herb_mix", "health"),
    lid.Use("herb_mix", "health_1"),
    tt.PASS,
]


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("2", 2),
        (" 2.\n", 2),
        ("Pass", 4),
        ("step 09.f", 1),
        ("use herb_mix health_1", 3),
        ("I would use herb mix health now.", 2),
        ("3. use herb_mix health_1 = Use the Herb Mix: gain 1 Health", 3),
        ("Option 1 is risky, and option 4 is slow.\n**Answer:** 2", 2),
        ("Answer: 1\nOn second thoughts.\nFinal answer: Option 3, since it heals", 3),
        ("The answer is:\n\n`step 09.f`", 1),
        ('{"reason": "I have 3 Health", "answer": 4}', 4),
        ("With 2 Health and 3 rounds left, I choose option 1.", 1),
        ("I won't pass. Let's step 09.f.", 1),
        ("I pick option 2 rather than option 1", 2),
        ("<think>Answer: 1, or maybe 2</think>\n4", 4),
        ("Healing seems wise.\n\n#2", 2),
        (r"\boxed{3}", 3),
    ],
)
def test_the_option_is_found_in_a_wordy_reply(reply, number):
    assert option_in(reply, OPTIONS) is OPTIONS[number - 1]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", "no option"),
        ("I have 2 Health, so I am worried.", "no option"),
        ("2 wolves are near.", "no option"),
        ("Not option 1.", "no option"),
        ("Let me bypass it, and step 09.ff", "no option"),
        ("Anything but pass", "does not settle"),
        ("Answer: 1. Actually 2 is better.", "does not settle"),
        ("I'm sorry, I can't help with that. I'll pass on this one.", "does not settle"),
        ("Answer: 1.5", "no option"),
        ("Answer: 7", "no option 7: they run from 1 to 4"),
        ("Answer: 0", "no option 0"),
        ("Either option 1 or option 4 will do.", "several options: 1, 4"),
        ("I choose 1 or 2.", "several options: 1, 2"),
        ("Answer: 1 or 2", "no option"),
        ("Answer: 1. pass", "Option 1 is step 09.f, not pass"),
    ],
)
def test_nothing_is_guessed(reply, reason):
    with pytest.raises(ValueError, match=reason):
        option_in(reply, OPTIONS)


def test_it_asks_again_with_the_reason():
    replies, asked = iter(["Hmm.", "Answer: 9", "Answer: 2"]), []
    view = tt.new_game(LIGHT, 1).view(0)
    bot = tt.TextBot(lambda text: [asked.append(text), next(replies)][1])
    assert bot.choose(view) is view.legal_actions()[1]
    assert all(view.briefing() in text for text in asked)
    assert "It names no option" in asked[1] and "There is no option 9" in asked[2]


def test_after_its_tries_the_game_is_a_failure():
    asked = []
    report = tt.simulate(LIGHT, tt.TextBot(lambda text: [asked.append(text), "Hmm."][1], 2), 1)
    assert (report.errors, len(asked)) == (1, 2)
    assert "No option was chosen in 2 tries" in report.failures[0].error


def test_it_is_told_what_happened_since_its_last_choice():
    asked = []
    bot = tt.TextBot(lambda text: [asked.append(text), "1"][1])
    tt.simulate(LIGHT, bot, 1, max_decisions=3)
    tt.play(tt.new_game(LIGHT, 0, max_decisions=3), bot)
    for before, first_move, later in (asked[:3], asked[3:]):
        assert "no log" not in before and "card 0" in first_move.partition("# Since")[2]
        assert "is placed" not in later
    assert "log=True" in tt.new_game(LIGHT, 0).view(0).briefing()
