"""What a save deletes, after what the file has held. There is no disk here, and no server."""

import pytest

from coedit.filesync.merging.ancestry import EarlierTexts
from coedit_engine.text.merge import merge

TEXT = "Alpha one.\n\nBeta two.\n\nGamma three.\n"
LONG = "The quick brown fox jumps over the lazy dog, and then runs far away into the dark woods.\n"


class File:
    def __init__(self, *written):
        self.text, self.live, self.earlier = TEXT, TEXT, EarlierTexts()
        for text in written:
            self.write(text)

    def write(self, text):
        self.earlier.add(self.text, text)
        self.text = self.live = text

    def type(self, keys, before):
        """Writes once for each key."""
        at = self.text.index(before)
        for index, key in enumerate(keys, at):
            self.write(self.text[:index] + key + self.text[index:])

    def save(self, saved, manner="rewritten", written=True):
        """Gives the document's text after it. The history goes through a record first."""
        old, latest = self.earlier, self.text
        self.earlier = EarlierTexts(old.steps_back, latest, old.last_save, old.gaps, old.extensions)
        assert self.earlier.texts == old.texts
        self.earlier.recall(saved)
        origin = self.earlier.origin_of(saved, latest, self.live, manner)
        base = latest if origin is None else self.earlier.texts[origin]
        merged = merge(base, self.live, saved).text
        self.earlier.add_save(latest, saved, origin, manner)
        self.text, self.live = saved, merged
        if written and merged != saved:
            self.write(merged)
        return merged


FIRST = TEXT
SECOND = FIRST.replace("one", "one and then some more")
THIRD = SECOND.replace("two", "two too")


@pytest.mark.parametrize(
    ("saved", "result"),
    [
        (THIRD.replace("three", "3"), THIRD.replace("three", "3")),
        (SECOND.replace("three", "3"), THIRD.replace("three", "3")),
        (FIRST.replace("three", "3"), THIRD.replace("three", "3")),
        (FIRST.replace("one", "1"), THIRD.replace("one", "1")),
        (FIRST, THIRD),  # an undo, or an old copy saved as it was
        (FIRST.replace("two", "two too"), FIRST.replace("two", "two too")),  # it has the later edit
        (THIRD.replace("too", "as well"), THIRD.replace("too", "too as well")),
    ],
)
def test_a_save_is_compared_with_the_oldest_text_that_it_may_have_grown_from(saved, result):
    assert File(SECOND, THIRD).save(saved) == result


@pytest.mark.parametrize("key_by_key", [False, True])
@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Todo\n", "Written\n"),
        ("Browser line of text\n", "Editor line of text\n"),
        ("This line was added in the browser.\n", "This line was added in the editor.\n"),
        ("- [ ] item 1\n", "- [ ] item 2\n"),
        ("1.5 litres\n", "2.5 litres\n"),
        ("Added in the browser", "Added in the editor\n"),
        ("\nAdded in the browser", "Added in the editor\n"),
        ("First from the browser.\nThe", "The editor's.\n"),
    ],
)
def test_two_new_last_lines_are_both_kept_however_alike(typed, saved, key_by_key):
    ends = range(1, len(typed) + 1) if key_by_key else [len(typed)]
    result = File(*(TEXT + typed[:end] for end in ends)).save(TEXT + saved)
    assert sorted(result.splitlines()) == sorted(f"{TEXT}{saved}{typed}".splitlines())


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("One line.\nAnother.\n", "Another.\n"),
        ("One line.\nAnother.\n", "One line.\n"),
        ("- [ ] buy milk\n", "- [x] buy milk\n"),
        ("1. Tell the team.\n", "4. Tell the team.\n"),
        ("  9) Test it.\n", "  9) Build it.\n  10) Test it.\n"),
        ("Buy milk\n", "Buy some milk today\n"),
        ("The quick brwon fox\n", "The quick brown fox\n"),
        (LONG, LONG.replace("lazy", "sleeping")),
        (LONG, LONG.replace(" into the dark woods", "")),
    ],
)
def test_a_save_that_shows_it_has_seen_new_text_may_change_it(typed, saved):
    assert File(TEXT + typed).save(TEXT + saved) == TEXT + saved


def test_a_line_that_is_still_being_typed_is_not_taken_for_the_start_of_a_saved_one():
    file = File(TEXT + "A line from \n")
    file.live = TEXT + "A line from the browser.\n"
    assert file.save(TEXT + "A line from the editor.\n").splitlines()[-2:] == [
        *("A line from the browser.", "A line from the editor.")
    ]


def test_a_copy_with_half_of_a_line_does_not_bring_the_half_back():
    half, whole = "A line that is being ty\n", "A line that is being typed.\n"
    file = File(TEXT + half, TEXT + whole, TEXT + whole + "A saved line too.\n")
    assert half not in file.save(TEXT + half + "A saved line.\n")


def test_a_new_line_can_be_moved():
    assert File(TEXT + "Typed.\n").save("Typed.\n" + TEXT) == "Typed.\n" + TEXT


def test_a_line_that_was_kept_is_deleted_in_the_way_that_the_message_gives():
    file = File(TEXT + "Typed.\n")
    assert file.save(TEXT) == file.save(TEXT) == TEXT + "Typed.\n"

    file.save(SECOND + "Typed.\n")

    assert file.save(SECOND) == SECOND


def test_an_editor_may_take_back_its_own_line_after_a_merge():
    file = File(TEXT + "Typed.\n")
    assert file.save(TEXT + "Saved.\n") == TEXT + "Typed.\nSaved.\n"
    assert file.save(TEXT + "Saved anew.\n") == TEXT + "Typed.\nSaved anew.\n"
    assert file.save(TEXT + "Typed.\n") == TEXT + "Typed.\n"


def test_saves_that_come_faster_than_the_file_is_written_are_each_compared_rightly():
    file = File(TEXT + "Typed.\n")
    for saved in (SECOND, THIRD, THIRD.replace("three", "3"), SECOND):
        assert file.save(saved, written=False) == saved + "Typed.\n"


def test_a_run_of_stale_saves_does_not_stand_in_the_way_of_a_later_deletion():
    file = File(TEXT + "Typed.\n")
    for saved in ("One.\n", "One.\nTwo.\n"):
        file.save(saved + TEXT, written=False)
    file.write(file.live)
    file.write(file.live + "Later.\n")
    file.save("One.\nTwo.\nThree.\n" + TEXT + "Typed.\n")

    assert file.save("One.\nTwo.\nThree.\n" + TEXT) == "One.\nTwo.\nThree.\n" + TEXT + "Later.\n"


def test_while_only_an_editor_changes_the_file_the_document_follows_it_exactly():
    file = File()
    for saved in (TEXT + "One.\n", TEXT + "Two.\n", TEXT, THIRD, "Anew.\n", "", TEXT):
        manner = "extended" if saved.startswith(file.text) else "rewritten"
        assert file.save(saved, manner) == saved


def test_another_programs_save_does_not_vouch_for_a_stale_editor():
    file = File(TEXT + "Typed.\n")
    file.save(SECOND + "Typed.\n", "replaced")
    assert file.save(TEXT + "Saved.\n") == SECOND + "Typed.\nSaved.\n"


def test_a_whole_new_text_after_a_save_replaces_everything():
    file = File(TEXT + "Typed.\n")
    file.save(SECOND + "Typed.\n")
    assert file.save("Something else.\n") == "Something else.\n"


def test_a_stale_save_that_deletes_most_of_the_text_keeps_what_it_never_saw():
    file = File(TEXT + "Typed.\n")
    file.save("By an agent.\n" + file.text)
    assert file.save("Gamma three.\n") == "By an agent.\nGamma three.\nTyped.\n"


@pytest.mark.parametrize(
    ("added", "saved", "kept"),
    [
        ("streamed", "rewritten", True),
        ("extended", "replaced", True),
        ("extended", "rewritten", False),
        ("replaced", "replaced", False),
    ],
)
def test_appended_lines_outlast_a_stale_save_if_it_is_another_programs(added, saved, kept):
    file = File()
    file.save(TEXT + "Appended.\n", added)
    assert ("Appended." in file.save(TEXT + "Saved.\n", saved)) == kept


@pytest.mark.parametrize("copy", [0, 5, 28, 60, 230])
def test_a_copy_older_than_the_texts_that_are_remembered_loses_and_doubles_no_line(copy):
    texts = [TEXT + "".join(f"Line {n}.\n" for n in range(end)) for end in range(231)]
    result = File(*texts[1:]).save(texts[copy] + "Saved.\n")
    assert result == texts[-1] + "Saved.\n"


@pytest.mark.parametrize("then", ["types above a line", "deletes a paragraph"])
@pytest.mark.parametrize("pasted", [0, 25])
def test_a_copy_from_many_keys_ago_deletes_nothing_that_was_typed_since(then, pasted, monkeypatch):
    if pasted:
        monkeypatch.setattr("coedit.filesync.merging.ancestry._MAX_TEXTS", 20)
    file = File(TEXT + "\nAgenda is agreed.\n")
    copy = file.text
    file.type("Budget is forty.\n\n", before="Alpha")
    file.type("Scrap this.\n\n", before="Gamma")
    place = "Beta" if then == "types above a line" else "\nBeta"
    for _ in range(pasted):  # too long to pass for typing, so the oldest texts are forgotten
        file.write(file.text.replace(place, LONG.replace("\n", " ") + place))
    file.type(LONG.replace("\n", " ") * 3 + "\n", before=place)
    if then == "deletes a paragraph":
        file.write(file.text.replace("Scrap this.\n\n", ""))
    expected = file.text.replace("one", "1")

    assert file.save(copy.replace("one", "1")) == expected


@pytest.mark.parametrize("half", ["B", "Budget is ", "Budget is for"])
def test_a_copy_from_the_middle_of_a_line_typed_long_ago_doubles_none_of_it(half):
    file = File(TEXT.replace("Beta", "\n\nBeta"))
    file.type(half, before="\n\nBeta two")
    copy = file.text
    file.type("Budget is forty.".removeprefix(half), before="\n\nBeta two")
    file.type(LONG * 3, before="\nGamma")
    expected = file.text.replace("three", "3")

    assert file.save(copy.replace("three", "3")) == expected


@pytest.mark.parametrize("keys", [9, 50, 77, 130])
@pytest.mark.parametrize("remembered", [200, 6])
def test_an_old_copy_from_while_two_were_typing_doubles_nothing(keys, remembered, monkeypatch):
    monkeypatch.setattr("coedit.filesync.merging.ancestry._MAX_TEXTS", remembered)
    hers = "".join(f"\n- Ask team {n} about the budget." for n in range(12))
    his = "".join(f"\n- Room {n} is booked from noon until late." for n in range(10))
    texts = [
        f"- First.{hers[:end]}\n- Last.\n\n{LONG * 2}\n- Rooms.{his[:end]}\n\n{TEXT}"
        for end in range(len(hers))
    ]
    file = File()
    file.text = texts[0]
    for text in texts[1:]:
        file.write(text)

    result = file.save(texts[keys].replace("three", "3"))

    assert result == texts[-1].replace("three", "3")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT + "Saved.\n",
        TEXT.replace("three.", "three. Saved."),
        TEXT.replace("Beta", "Saved.\nBeta"),
        TEXT.replace("three", "Saved"),
    ],
)
def test_a_stale_save_beside_a_deletion_does_not_bring_it_back(saved):
    result = File("Alpha one.\n").save(saved)
    assert "Saved" in result
    assert "Beta" not in result


@pytest.mark.parametrize("line", ["Something else.\n", "Gamma four.\n"])
def test_a_new_line_may_take_the_place_of_a_deleted_one(line):
    shorter = TEXT.removesuffix("Gamma three.\n")
    assert File(shorter).save(shorter + line) == shorter + line


def test_a_new_block_may_share_a_short_line_with_the_deleted_one():
    file = File(TEXT + "```sh\nmake install\n```\n", TEXT)
    assert file.save(TEXT + "```sh\nuv sync\n```\n") == TEXT + "```sh\nuv sync\n```\n"


def test_a_formatter_that_changes_the_bullets_back_doubles_no_item():
    file = File(TEXT + "- milk\n- eggs\n")
    file.earlier = EarlierTexts()
    file.write(TEXT + "- milk\n- ham\n- eggs\n")
    file.save(file.text.replace("-", "*"))
    file.write(file.text + "* jam\n")

    assert file.save(formatted := file.text.replace("*", "-")) == formatted


@pytest.mark.parametrize(
    ("typed", "formatted"),
    [
        ("| Docs | Al |\n| Tests | Bo |\n", "| Docs    | Al  |\n| Tests   | Bo  |\n"),
        ("|Docs|Al\n", "| Docs    | Al  |\n"),
        ("- Docs\n    - Ask Al\n", "-   Docs\n  - Ask Al\n"),
    ],
)
def test_a_formatter_that_changes_the_spacing_of_new_lines_doubles_none(typed, formatted):
    file = File(TEXT + typed)
    file.type(" and so on", before=".\n\nBeta")
    assert file.save(TEXT + formatted) == TEXT.replace("one", "one and so on") + formatted


@pytest.mark.parametrize(
    ("copy", "typed", "trimmed"),
    [
        ("We ship \nEnd.\n", "We ship on Friday.\nEnd.\n", "We ship\nEnd.\n"),
        ("We ship ", "We ship on Friday.", "We ship\n"),
        ("Do:\n- \n", "Do:\n- this\n", "Do:\n-\n"),
        ("Old.\n\n\n\nEnd.\n", "Old.\n\nNew.\n\nEnd.\n", "Old.\n\nEnd.\n"),
        ("Old.\n\n", "Old.\n\nNew.", "Old.\n"),
    ],
)
def test_white_space_that_a_save_trims_stays_where_it_has_been_typed_after(copy, typed, trimmed):
    assert File(TEXT + copy, TEXT + typed).save(SECOND + trimmed) == SECOND + typed


@pytest.mark.parametrize(
    ("base", "typed", "saved", "result"),
    [
        ("a \nb\n", "a \nb c\n", "a\nb\n", "a\nb c\n"),
        ("a\n\nb\n", "a\n\nx b\n", "a\nb\n", "a\nx b\n"),
        ("a\nb\n", "a x\nb\n", "a b\n", "a x b\n"),
        ("a\n\nb\n", "a x\n\nb\n", "a\nb\n", "a x\nb\n"),
    ],
)
def test_other_changes_of_white_space_are_made(base, typed, saved, result):
    assert merge(base, typed, saved).text == result


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("base", "typed", "saved", "result"),
    [
        ("- a\n- eggs\n- b\n", "- a\n- six eggs\n- b\n", "- a\n- b\n", "- a\nsix\n- b\n"),
        ("It is.\n\n# Next\n", "It really is.\n\n# Next\n", "# Next\n", "really\n\n# Next\n"),
        ("It is.\n\nNext.\n", "It is. Yes.\n\nNext.\n", "Next.\n", " Yes.\n\nNext.\n"),
        ("# Top\n\nIt is.", "# Top\n\nIt is so.", "# Top", "# Top\n\nso"),
    ],
)
def test_words_kept_from_a_deleted_line_run_into_no_other(base, typed, saved, result, eol):
    base, typed, saved, result = (text.replace("\n", eol) for text in (base, typed, saved, result))
    assert merge(base, typed, saved).text == merge(base, saved, typed).text == result


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("Call Ann\n", "Call Bob about what Ann said\n"),
        ("Call Ann\n", "Call Bob about Ann\n"),
        ("Ann pays Bob\n", "Bob pays Ann\n"),
        ("- Fix the bug\n", "- Fix the login page and close the old bug\n"),
    ],
)
def test_a_line_that_only_has_the_same_words_is_another_line(typed, saved):
    assert File(TEXT + typed).save(TEXT + saved) == TEXT + typed + saved


@pytest.mark.parametrize("place", ["Gamma", "End"])
@pytest.mark.parametrize(
    ("typed", "begun"),
    [
        ("The budget is fixed.", "The"),
        ("I think so.", "I"),
        ("This is agreed.", "This is "),
        ("3. Third thing", "3."),
        ("- [x] Tell Al", "- [x] "),
    ],
)
def test_an_autosave_of_a_line_that_begins_like_a_typed_one_deletes_nothing(typed, begun, place):
    file = File()
    file.text = start = TEXT + "End.\n"
    file.type(" and so on", before=".\n\nBeta")
    file.write(file.text.replace(place, "\n" + place))
    file.type(typed, before="\n" + place)

    result = file.save(start.replace("End", begun + "\nEnd"))

    assert "Alpha one and so on." in result
    assert f"\n{typed}\n" in result
    assert place == "End" or f"\n{typed}\nGamma three.\n{begun}\nEnd.\n" in result


def test_a_line_that_is_begun_elsewhere_does_not_move_the_typed_one():
    file = File(TEXT.replace("Beta", "\nBeta"))
    file.type("The budget is fixed.", before="\nBeta")
    expected = file.text + "The\n"
    assert file.save(TEXT + "The\n") == expected


@pytest.mark.parametrize("fence", ["```sh", "~~~ python"])
def test_a_code_block_in_the_same_language_is_another_block(fence):
    typed, saved = (f"{fence}\n{code}\n{fence[:3]}\n" for code in ("make all", "ls"))
    assert File(SECOND, typed + SECOND).save(TEXT + saved) == typed + SECOND + saved


def test_a_word_that_a_save_changes_as_it_trims_runs_into_no_other():
    assert merge("We ship \n", "We ship on Friday.\n", "We sail\n").text == "We sail on Friday.\n"


def test_autosaves_of_a_copy_with_a_half_typed_line_leave_no_halves_of_their_own():
    file = File(TEXT.replace("Beta", "\n\nBeta"))
    file.type("This is ", before="\n\nBeta")
    copy = file.text
    file.type("agreed.", before="\n\nBeta")
    expected = file.text + "- cats are in.\n"

    file.save(copy + "- c\n")

    assert file.save(copy + "- cats are in.\n") == expected


@pytest.mark.parametrize("deletes", [False, True])
@pytest.mark.parametrize("word", ["may", "evicted"])
@pytest.mark.parametrize("rest", ["\n", " It is small.\n"])
def test_a_sentence_counts_as_seen_although_the_save_edits_the_one_before(deletes, word, rest):
    texts = [f"{TEXT}\nKeys may never be evicted.{more}{rest}" for more in ("", " Use an LRU.")]
    old, new = texts[deletes], texts[not deletes]
    for copy in (new, old):
        file = File()
        file.save(old)
        file.write(new)
        assert file.save(copy.replace(word, "zebra")) == new.replace(word, "zebra")


def test_a_stale_save_that_edits_a_deleted_sentence_has_seen_nothing():
    old = f"{TEXT}\nKeys may be evicted. Use an LRU.\n"
    file = File()
    file.save(old)
    file.write("Typed.\n" + old)
    file.write(file.text.replace(" Use an LRU.", ""))
    assert file.save(old.replace("may", "can").replace("LRU", "ARC")).startswith("Typed.\n")


@pytest.mark.parametrize("restores", [False, True])
def test_an_edit_that_was_undone_does_not_stand_in_the_way_for_ever(restores):
    held, passing = (TEXT, TEXT + LONG) if restores else (TEXT + LONG, TEXT)

    def after_another_save():
        file = File()
        file.save(held)
        file.write(passing)
        file.write(held)
        file.save("First.\n" + held)
        return file

    assert after_another_save().save("First.\n" + passing) == "First.\n" + passing
    assert after_another_save().save(held) == held
    stale = after_another_save().save(passing.replace("two", "2"))
    assert stale == "First.\n" + held.replace("two", "2")


SENTENCE = "Reviewers asked whether the multicast calls belong in a module of their own for now."


@pytest.mark.parametrize(
    ("words", "instead"),
    [("belong in", "should live in"), ("asked", "wondered"), ("multicast calls", "calls")],
)
def test_a_save_may_reword_the_sentence_that_was_typed_last(words, instead):
    file = File()
    file.type(f"\n\n{SENTENCE}", before="\n\nGamma")
    saved = file.text.replace(words, instead)
    assert file.save(saved) == saved
