"""The desktop's clipboard, which may be missing or busy."""

import pygame

LONGEST = 1000


def pasted() -> str:
    try:
        return pygame.scrap.get_text()[:LONGEST].strip()
    except (pygame.error, UnicodeError):
        return ""


def copy(text: str) -> bool:
    """Whether it worked."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True
