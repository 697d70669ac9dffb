import numpy as np
import pytest

from bot.ai.network import Network, advantages, by_seat
from bot.ai.simulator import play_out
from bot.engine.rules import Rules
from bot.lab.duel import duel

torch = pytest.importorskip("torch", reason="needs the train extra")

from bot.ai.network import SHIPPED_WEIGHTS  # noqa: E402
from bot.lab.model import Model  # noqa: E402
from bot.lab.selfplay import gather, varied_deals  # noqa: E402
from bot.lab.training import Plan, Trainer, train  # noqa: E402


def test_a_short_training_learns_and_resumes(tmp_path):
    def plan(rounds):
        return Plan(tmp_path, rounds, learning_rate=4e-3, rounds_a_step=128, minibatch=1024)

    newborn = Trainer(plan(1))
    newborn.save()
    untrained = Network(newborn.weights)
    train(plan(1024))
    assert Trainer(plan(2048)).rounds == 1024
    margin = duel(Network(train(plan(2048))), untrained, Rules(), pairs=1000, seed=0)
    assert margin.mean - margin.half_width > 1
    assert [file.name for file in (tmp_path / "past").iterdir()] == ["8.npz"]


def test_past_selves_take_seats_but_the_learner_studies_only_its_own_choices():
    learner, newborn = Model(), Model()
    learner.start_from(SHIPPED_WEIGHTS)
    alone, mixed = (
        gather(learner, past, 256, 1.0, np.random.default_rng(0)) for past in ([], [newborn.player])
    )
    assert alone.learners.all()
    assert mixed.learners[:, 0].all()
    assert set(mixed.learners.sum(axis=1)) == {1, 2, 3, 4}
    with torch.no_grad():
        own_chances = learner.player(mixed.worlds)[0].softmax(1).numpy()
    assert np.allclose(mixed.chances, own_chances[range(len(own_chances)), mixed.cards], atol=0.2)
    passing = mixed.rows(np.flatnonzero(mixed.worlds["picks_left"]))
    assert passing.values[passing.learners].mean() > passing.values[~passing.learners].mean() + 0.3


def test_the_bots_inference_matches_pytorch(player):
    model, network = Model(), player.network
    model.start_from(SHIPPED_WEIGHTS)
    worlds = varied_deals(64, np.random.default_rng(0))
    while len(worlds):
        with torch.no_grad():
            logits, trunk = model.player(worlds)
            beliefs, values = model.player.belief(trunk)[: len(worlds)], model.critic(worlds)
        ours = network.preferences(worlds)
        legal = np.isfinite(ours)
        assert np.allclose(ours[legal], logits.numpy()[legal], atol=1e-3)
        assert np.allclose(network.beliefs(worlds).reshape(beliefs.shape), beliefs, atol=1e-3)
        expected = advantages(worlds) + by_seat(worlds, values.numpy())
        assert np.allclose(network.outlook(worlds), expected, atol=1e-3)
        play_out(worlds, network.best_cards, 7)
        worlds = worlds[worlds["turn"] >= 0]
