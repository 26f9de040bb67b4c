from unittest import mock

import pygame
import pytest

from game.screens.online.entries import PasswordEntry
from game.screens.online.menu import HostTerms


@pytest.fixture(autouse=True)
def no_keyboard(monkeypatch):
    monkeypatch.setattr(pygame, "key", mock.Mock())


def texts_drawn_by(screen):
    ui = mock.MagicMock(left=48, age_s=0.0)
    ui.canvas.height, ui.canvas.text.return_value, ui.pointer.window_size = 720, 100, (1280, 720)
    screen.draw(ui)
    return [call.args[0] for call in ui.canvas.text.call_args_list]


def test_a_password_is_masked_as_it_is_typed_and_afterwards_but_reaches_the_host_whole():
    stack, host = mock.Mock(), mock.Mock()
    terms = HostTerms(stack, host)
    start, password, _ = terms.menu.rows
    assert "NONE" in texts_drawn_by(terms)
    password.press()
    entry = stack.push.call_args.args[0]
    assert isinstance(entry, PasswordEntry)
    entry.write("Sesame")
    entry.menu.focused.press()
    for screen in entry, terms:
        texts = texts_drawn_by(screen)
        assert "••••••" in texts
        assert "sesame" not in " ".join(texts).lower()
    start.press()
    host.assert_called_once_with("Sesame", False)
