"""How scenes and simulations look in a notebook: as the applet, or else as a picture."""

import base64
import html

from carom import _core
from carom._errors import InputError

MOST_DISKS = 20_000  # each takes some 100 bytes in the notebook's file
MOST_EVENTS = 2_000_000  # which a page replays in a few seconds


def _escaped(text: str) -> str:
    """In ASCII, so that it is right in a page of any encoding."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def figure(image: bytes, kind: str, caption: str) -> str:
    data = base64.b64encode(image).decode()
    picture = f'<img src="data:image/{kind};base64,{data}" style="max-width: 100%">'
    return f"{picture}<pre>{_escaped(caption)}</pre>"


def _frame(scene: _core.Scene, until: float | None = None) -> str:
    page = _escaped(_core.applet(scene, {"until": until}))
    return f'<iframe title="carom" srcdoc="{page}" style="width: 100%; height: 700px; border: 0"></iframe>'


def scene_html(scene: _core.Scene) -> str | None:
    return _frame(scene) if _core.has_applet and scene.size() <= MOST_DISKS else None


def simulation_html(session: _core.Session) -> str:
    """The page replays a short run, so that it can be rewound. After a long one it starts from the state."""
    try:
        if session.size() > MOST_DISKS:
            raise InputError(
                f"A picture: a notebook shows up to {MOST_DISKS:,} disks live. See carom.applet()."
            )
        if session.events() > MOST_EVENTS or not session.replays():
            return _frame(session.snapshot())
        return _frame(session.scene(), session.time() or None)
    except (InputError, RuntimeError) as why:
        return figure(session.png({}), "png", str(why))
