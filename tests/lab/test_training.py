import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from bot.ai.network import SHIPPED_WEIGHTS, Network  # noqa: E402
from bot.ai.simulator import advance, play_out, write_legal, write_points  # noqa: E402
from bot.ai.standings import write_worths  # noqa: E402
from bot.engine.rules import MAX_PLAYERS, Rules  # noqa: E402
from bot.errors import HostError  # noqa: E402
from bot.lab import device  # noqa: E402
from bot.lab.duel import duel  # noqa: E402
from bot.lab.games import Games  # noqa: E402
from bot.lab.model import Model  # noqa: E402
from bot.lab.opponents import Habit, Seating  # noqa: E402
from bot.lab.selfplay import gather  # noqa: E402
from bot.lab.training import Plan, Trainer, train  # noqa: E402


@pytest.fixture(autouse=True)
def seeded_and_on_one_core():
    torch.manual_seed(0)
    torch.set_num_threads(1)


def points(worlds):
    return Network.shipped().written(write_points, worlds, MAX_PLAYERS)


def test_a_short_training_learns_and_resumes(tmp_path):
    def plan(rounds):
        sizes = {"width": 32, "rounds_a_step": 256, "minibatch": 1024}
        return Plan(tmp_path, rounds, learning_rate=(1e-2, 5e-3), **sizes)

    untrained = Trainer(plan(1)).model
    train(plan(1024))
    assert Trainer(plan(2048)).rounds == 1024
    margin = duel(Model.read(train(plan(2048))), untrained, Rules(), pairs=600, seed=0)
    assert margin.mean - margin.half_width > 1


def test_a_file_that_holds_no_weights_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("not weights")
    with pytest.raises(HostError, match=r"notes\.txt does not hold weights"):
        Model.read(tmp_path / "notes.txt")


def test_opponents_take_seats_but_the_learner_studies_only_its_own_choices():
    habits = torch.tensor([Habit.NONE, Habit.TIMID, Habit.GREEDY] * 2).repeat(64, 1)
    rounds = Games(64, np.random.default_rng(0)).next_rounds()
    experience = gather(Model(width=32), rounds, Seating(habits, torch.ones(64, 6)), decay=1)
    assert set(device.field(experience.worlds, "turn").tolist()) == {0, 3}
    assert experience.worths.isfinite().any(0).tolist() == [True, False, False] * 2
    scored = points(device.to_worlds(rounds))
    assert scored[:, 1].mean() < scored[:, 0].mean(), "ducking should beat a newborn's play"


def test_late_in_a_round_every_card_is_priced_by_its_result():
    rounds, network = Games(16, np.random.default_rng(0)).next_rounds(), Network.shipped()
    learners = Seating(torch.zeros(16, 6, dtype=torch.int64), torch.ones(16, 6))
    experience = gather(Model.read(SHIPPED_WEIGHTS), rounds, learners, decay=1)
    late = experience.rows(experience.played_out.nonzero()[:, 0])
    assert 0.2 < len(late.cards) / len(experience.cards) < 0.5

    worlds = device.to_worlds(late.worlds)
    rows, cards = network.written(write_legal, worlds, 52, "bool").nonzero()
    advance(after := worlds[rows], cards)
    play_out(after, network.best_cards)
    worths = network.written(write_worths, after, MAX_PLAYERS)
    averages = worths[np.arange(len(rows)), worlds["turn"][rows]] - late.edges.numpy()[rows, cards]
    alike = np.isclose(np.diff(averages), 0, atol=1e-4)[np.diff(rows) == 0]
    assert alike.mean() > 0.9, "bfloat16 may change a few cards"


def test_each_round_starts_from_the_totals_of_the_last_until_the_game_ends():
    games = Games(64, np.random.default_rng(0))
    rounds = games.next_rounds()
    gather(Model(width=32), rounds, Seating.drawn(64), decay=1)
    first, second = device.to_worlds(rounds), device.to_worlds(games.next_rounds())
    goes_on = second["number"] == 2
    assert (second["scores"] == points(first) * goes_on[:, None]).all()
    assert goes_on.any()
    assert not goes_on[first["rules"]["rounds"] == 1].any()


def test_the_bots_inference_matches_pytorch():
    model, network = Model.read(SHIPPED_WEIGHTS), Network.shipped()
    worlds = device.to_worlds(Games(32, np.random.default_rng(0)).next_rounds())
    while len(worlds):
        with torch.no_grad():
            opinion = model.opinion(tensor := device.to_tensor(worlds))
            theirs = [*opinion, model.beliefs(opinion), model.outlook(tensor)]
        opinion = network.opinion(worlds)
        ours = [*opinion, network.beliefs(opinion), network.outlook(worlds)]
        assert all(np.allclose(a, b.cpu(), atol=2e-3) for a, b in zip(ours, theirs, strict=True))
        play_out(worlds, network.best_cards, 9)
        worlds = worlds[worlds["turn"] >= 0]
