"""Each message is in its reader's language."""

import shutil

import pytest
from simcord import interactions

from bot.demo.reading import words
from bot.ui import languages
from bot.ui.translation import figure, listed, percent, speaking, tr_as
from bot.ui.words import n_points
from tests.support.server import labels, playable, privately

HOUR = 60 * 60


@pytest.fixture
def locales(monkeypatch):
    """By name. SimCord alone gives everyone `en-US`."""
    by_name, make = {}, interactions.base_payload

    def with_locale(backend, **about):
        record, payload = make(backend, **about)
        name = backend.get_user(about["user_id"]).name
        return record, payload | {"locale": by_name.get(name, "en-US")}

    monkeypatch.setattr(interactions, "base_payload", with_locale)
    return by_name


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Replaces words in a copy of a catalogue, as an upgrade would."""
    copies = shutil.copytree(languages.CATALOGUES, tmp_path / "catalogues")
    loaded = {code: languages.load(code) for code in languages.offered()}

    def edit(code, old, new):
        before = languages.catalogue_file(code).read_text("utf-8")
        assert old in before
        languages.catalogue_file(code).write_text(before.replace(old, new), "utf-8")
        loaded[code] = load_afresh(code)

    load_afresh = languages.load.__wrapped__
    monkeypatch.setattr(languages, "CATALOGUES", copies)
    monkeypatch.setattr(languages, "load", loaded.__getitem__)
    return edit


async def move(person, language):
    if not (cards := playable(person.hand)):
        return False
    with speaking(language):
        pass_label = tr_as("button", "Pass")
    for label in [*cards[:3], pass_label] if pass_label in labels(person.hand) else cards[:1]:
        await person.press(label)
    return True


def sent_to(server, person):
    path = f"/channels/{person.user.dm_channel.id}/messages"
    return [str(r.json) for r in server.env.http_requests if r.path.startswith(path) and r.json]


async def test_four_players_read_four_languages_through_a_restart(server, locales):
    locales |= {"Ada": "de", "Ben": "ru", "Cy": "ja", "Di": "fr"}
    readers = {"Ada": "de", "Ben": "ru", "Cy": "ja", "Di": "pt-BR"}
    round_in = {"de": "Runde", "ru": "Раунд", "ja": "ラウンド", "pt-BR": "Rodada"}
    ada, ben, cy, di = people = [server.person(name) for name in readers]
    assert "Preferências salvas" in privately(await di.run("hearts preferences", language="pt-BR"))
    lobby = await ada.run("hearts start", rounds=1)
    for person in (ben, cy, di):
        await person.press("Mitspielen", lobby)

    moves = 0
    while any(playable(person.hand) for person in people):
        for person in people:
            moves += (moved := await move(person, readers[person.name]))
            if moved and moves == 10:
                await server.restart()  # so that the others' hands follow from the store alone
            if not (await server.game()).ending:
                for reader in people:
                    assert round_in[readers[reader.name]] in reader.text
                assert "Runde" in words(server.messages()[0])

    assert moves > 10
    rematch = [
        labels(message)[-1] for message in (*(p.hand for p in people), server.messages()[-1])
    ]
    assert rematch == ["Revanche", "Реванш", "再戦", "Revanche", "Revanche"]
    assert ["Analyse" in labels(ada.hand), "Análise" in labels(di.hand)] == [True, True]
    for person in people:
        for language, word in round_in.items():
            is_sent = any(word in message for message in sent_to(server, person))
            assert is_sent == (language == readers[person.name])


async def test_a_servers_language_is_for_public_messages_only(server, locales):
    locales["admin"] = "de"
    admin = server.person("admin", manage_guild=True)
    assert "Sprache: **Polski**" in privately(await admin.run("hearts settings", language="pl"))
    assert "Dołącz" in labels(await admin.run("hearts start"))
    assert "Tabela" in words(await admin.run("leaderboard"))
    assert "Turniej 1" in words(await admin.run("hearts tournament"))
    await admin.press("Saison starten", await admin.run("hearts-admin season"))
    assert "rozpoczyna sezon 2" in words(server.messages()[-1])
    await server.restart()
    await server.wait(49 * HOUR)
    assert any("Nikt nie ukończył" in words(message) for message in server.messages())
    await admin.run("hearts settings", language="automatic")
    assert "Rangliste" in words(await admin.run("leaderboard"))


async def test_a_leaderboard_keeps_its_openers_language_whoever_turns_it(server, locales):
    locales |= {"opener": "es-419", "other": "ja"}
    board = await server.person("opener").run("leaderboard", by="daily")
    other = server.person("other")
    await other.press("Día anterior", board)
    assert "El reto del" in words(other.current(board))


async def test_a_hand_follows_a_change_of_locale_or_of_preference(server, locales):
    (solo,) = await server.table_of("solo")
    locales["solo"] = "fr"
    await solo.press("Refresh")
    assert "Choisis trois cartes" in solo.text
    await solo.run("hearts preferences", language="en")
    assert "Pick three cards" in solo.text
    assert "Language: **English**" in privately(await solo.run("hearts preferences", speed="fast"))
    assert "Langue" in privately(await solo.run("hearts preferences", language="automatic"))
    assert "Choisis trois cartes" in solo.text


async def test_a_reminder_is_in_its_readers_language_unless_it_is_public(server, locales):
    locales |= {"far": "de", "shut": "ru"}
    opener, far, shut = map(server.person, ("opener", "far", "shut"))
    shut.close_dms()
    lobby = await opener.run("hearts start", clock=24 * HOUR)
    for person, label in ((far, "Join"), (shut, "Join"), (opener, "Start")):
        await person.press(label, lobby)
    await server.wait(17 * HOUR)
    assert any("Du bist bei Hearts" in dm.content for dm in far.dms)
    assert any("it is your turn" in message.content for message in server.messages())


async def test_forget_me_erases_the_locale_and_the_choice(server, locales):
    locales["solo"] = "es-419"
    solo = server.person("solo")
    await solo.run("hearts rules")
    assert not server.is_stored(b"es-419")
    await solo.run("hearts preferences", language="ru")
    await solo.run_in_dm("hearts start")
    assert server.is_stored(b"es-419")
    await solo.press("Забыть меня", await solo.run("hearts forget-me"))
    await server.wait(HOUR)
    assert not server.is_stored(b"es-419")
    assert "Cómo jugar" in privately(await solo.run("hearts rules"))


async def test_an_unknown_locale_gives_english_and_a_name_is_not_read_as_a_pattern(server, locales):
    locales |= {"{n}%s{": "tlh", "friend": "de"}
    odd, friend = await server.table_of("{n}%s{", "friend")
    assert "Pick three cards" in odd.text
    await odd.run("hearts pause")
    assert "{n}%s{ bittet um eine Pause" in friend.text


@pytest.mark.parametrize(
    ("old", "new", "rest_is_translated"),
    [
        ('"**Wähle drei Karten für {name}**"', '""', True),
        ("drei Karten für {name}", "drei Karten für {nmae", True),
        ('msgstr "Schieben"', "mgsstr Schieben", False),
    ],
)
async def test_a_broken_translation_gives_english(
    server, locales, edited, old, new, rest_is_translated
):
    server.expects_errors = not rest_is_translated
    locales["solo"] = "de"
    edited("de", old, new)
    hand = await server.person("solo").run_in_dm("hearts start")
    assert "Pick three cards" in words(hand)
    assert ("Runde 1" in words(hand)) == rest_is_translated


async def test_a_changed_translation_registers_the_commands_again(server, edited):
    await server.restart()
    (first,) = server.requests("PUT", "/commands")
    await server.restart(lambda: edited("de", '"Hearts spielen"', '"Eine Partie Hearts"'))
    _, second = server.requests("PUT", "/commands")
    described = [r.json[0]["description_localizations"]["de"] for r in (first, second)]
    assert described == ["Hearts spielen", "Eine Partie Hearts"]


async def test_commands_are_translated_but_for_their_names_and_fit_discords_limits(server):
    def size(part, is_choice=False):
        """Discord counts each field's longest translation."""
        field = "name" if is_choice else "description"
        translated = part.get(f"{field}_localizations", {})
        if not (is_choice and part["value"] in languages.offered()):
            assert {languages.nearest(locale) for locale in translated} == {
                *languages.offered()[1:]
            }
        longest = max(map(len, [part[field], *translated.values()]))
        assert longest <= 100, translated
        if is_choice:
            return longest + len(part["value"])
        assert not part.get("name_localizations")
        assert len(part.get("choices", ())) <= 25
        choices = sum(size(choice, is_choice=True) for choice in part.get("choices", ()))
        return len(part["name"]) + longest + choices + sum(map(size, part.get("options", ())))

    (registration,) = server.requests("PUT", "/commands")
    assert max(map(size, registration.json)) <= 8000


async def test_the_options_form_and_the_clocks_suggestions_are_translated_and_fit(server, locales):
    opener = server.person("opener")
    lobby = await opener.run("hearts start", target=999, rounds=39)
    titles = set()
    for code in languages.offered():
        locales["opener"] = {"en": "en-GB", "es": "es-ES"}.get(code, code)
        opened = await opener.open_form("Options", lobby)
        fields = opened.modal["components"]
        titles.add(opened.modal["title"])
        assert max(map(len, [opened.modal["title"], *(f["label"] for f in fields)])) <= 45
        assert max(len(o["label"]) for f in fields for o in f["component"]["options"]) <= 100
    assert len(titles) == len(languages.offered())
    await opener.submit(opened, Table="5")
    assert (await server.game()).setup.rules.players == 5
    suggested = await opener.member.autocomplete(server.channel, "hearts start", "clock", "2")
    assert [choice["name"] for choice in suggested] == ["2 минуты", "2 часа", "2 дня"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "1 point, 22 points and −10 points; −2.5; 41%"),
        ("de", "1 Punkt, 22 Punkte und −10 Punkte; −2,5; 41\u00a0%"),
        ("pl", "1 punkt, 22 punkty i −10 punktów; −2,5; 41%"),
        ("ja", "1点、22点、−10点; −2.5; 41%"),
    ],
)
def test_plurals_lists_and_numbers_are_the_languages_own(language, expected):
    with speaking(language):
        points = listed([n_points(n) for n in (1, 22, -10)])
        assert f"{points}; {figure(-2.5, '.1f')}; {percent(0.41)}" == expected
