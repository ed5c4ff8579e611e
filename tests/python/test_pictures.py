import html
import re
from pathlib import Path
from urllib.parse import parse_qs

import carom
import carom.plot
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

RED_DISK = carom.Scene([[2, 7]], [[1, 0]], radii=1.5, colors="#ff0000", box=(10, 10))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def red_centre_and_area(pixels):
    rows, columns = np.nonzero((pixels[..., 0] > 200) & (pixels[..., 1] < 128))
    return (columns.mean() + 0.5, rows.mean() + 0.5), len(rows)


def test_an_image_has_the_disk_in_its_place_and_size():
    image = carom.Simulation(RED_DISK).image(200, 100, view=(20, 10))
    assert (image.shape, image.dtype) == ((100, 200, 3), np.uint8)
    centre, area = red_centre_and_area(image)
    assert centre == pytest.approx((20, 30), abs=0.5)
    assert area == pytest.approx(np.pi * 15**2, rel=0.1)


def test_a_rendered_picture_shows_a_later_time_and_the_simulation_stays():
    sim = carom.Simulation(RED_DISK)
    sim.render("later.png", until=3, width=100, view=(10, 10))
    assert red_centre_and_area(np.asarray(Image.open("later.png")))[0] == pytest.approx((50, 30), abs=0.5)
    assert sim.time == 0


def test_matplotlib_draws_the_disk_to_scale():
    ax = carom.plot.draw(carom.Simulation(RED_DISK))
    ax.figure.canvas.draw()
    centre, area = red_centre_and_area(np.asarray(ax.figure.canvas.buffer_rgba())[::-1])
    middle, edge = ax.transData.transform([[2, 7], [3.5, 7]])
    assert centre == pytest.approx(middle, abs=1)
    assert area == pytest.approx(np.pi * (edge[0] - middle[0]) ** 2, rel=0.05)


def test_matplotlib_and_an_image_agree_on_colours_and_on_an_obstacle_across_a_periodic_edge():
    peg = {"circle": {"center": [0, 5], "radius": 2}}
    sim = carom.Simulation(
        positions=[[4, 2], [6, 8]], velocities=[[1, 0], [0, 0]], box=(10, 10), periodic=True, obstacles=[peg]
    )
    for color in ("scene", "speed"):
        ax = carom.plot.draw(sim, color=color)
        ax.set(xlim=(-3, 13))
        ax.figure.canvas.draw()
        plotted = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3]
        image = sim.image(160, 100, view=((-3, 0), (13, 10)), color=color)[::-1]
        for x, y in [(4, 2), (6, 8), (1, 5), (9, 5), (11, 5)]:
            column, row = ax.transData.transform((x, y)).astype(int)
            assert plotted[row, column].tolist() == image[10 * y, 10 * (x + 3)].tolist()
        assert (image[50, 120].tolist(), image[50, 140].tolist()) == ([0x2B, 0x36, 0x40], [255] * 3)


def test_an_animation_has_a_frame_for_each_time():
    sim = carom.Simulation(RED_DISK)
    carom.plot.animate(sim, until=4, every=2, arrows=True).save("film.gif", writer="pillow", dpi=40)
    film = Image.open("film.gif")
    places = []
    for frame in range(film.n_frames):
        film.seek(frame)
        places.append(red_centre_and_area(np.asarray(film.convert("RGB")))[0][0])
    assert len(places) == 3
    assert places[2] - places[1] == pytest.approx(places[1] - places[0], abs=1)
    assert places[1] > places[0] + 10
    assert sim.time == 0


def test_every_measurement_has_a_plot():
    sim = carom.Simulation(gas={"disks": 64, "packing": 0.4}, periodic=True)
    run = sim.run(until=20, measure=["all", "psi6_disks"])
    assert len(run.tables) == 9
    ax = plt.subplots()[1]
    for source, names in ((run, run.tables), (sim, sim.measurements)):
        for name in names:
            ax.clear()
            assert np.isfinite(carom.plot.measurement(source, name, ax).dataLim.get_points()).all(), name
    [line] = carom.plot.measurement(run, "gr").lines
    np.testing.assert_array_equal(line.get_ydata(), run.tables["gr"]["g"])


def page_settings(display):
    page = html.unescape(re.fullmatch(r'<iframe [^"]*"carom" srcdoc="([^"]*)"[^<]*></iframe>', display)[1])
    return parse_qs(html.unescape(re.search(r'<meta name="carom-scene" content="([^"]*)"', page)[1]))


def test_a_notebook_shows_the_applet_at_the_present_time():
    sim = carom.Simulation("box", {"title": '"></iframe> & co'})
    sim.run(until=2.5)
    Path("shown.json").write_text(page_settings(sim._repr_html_())["scene"][0])
    assert carom.load("shown.json") == sim.scene
    assert page_settings(sim._repr_html_())["until"] == ["2.5"]
    assert carom.applet(sim, "lesson.html") == Path("lesson.html").read_text()


def test_a_notebook_shows_a_large_simulation_as_a_picture():
    assert carom.Simulation("gas", {"gas.disks": 30_000})._repr_html_().startswith('<img src="data:image/png')
