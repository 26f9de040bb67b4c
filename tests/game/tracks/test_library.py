from game.base.errors import UserError
from game.tracks.library import TrackLibrary


def test_the_preview_of_an_unknown_track_is_its_error_for_a_page_to_show():
    error = TrackLibrary().preview("nowhere")
    assert isinstance(error, UserError) and "no track called 'nowhere'" in str(error)
