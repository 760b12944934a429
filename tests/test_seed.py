"""The `seed` setting: unseeded code gives the same results wherever and however it runs."""

import json
import re
import subprocess
import sys

DRAWS = """
import random
import numpy as np
from numpy.random import default_rng

def draws(_=None):
    plain = [random.random(), np.random.random(), random.Random().random()]
    return [*plain, default_rng().random(), np.random.RandomState().rand()]
"""
EVERYWHERE = """
```python
import multiprocessing, subprocess, sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
import joblib, numpy as np
from draws import draws

found = [draws(), draws()]
for method in ("fork", "spawn"):
    with multiprocessing.get_context(method).Pool(WORKERS) as pool:
        found += pool.map(draws, range(3)) + pool.starmap(draws, [(1,)]) + [pool.apply(draws)]
with ProcessPoolExecutor(WORKERS) as pool:
    found += pool.map(draws, range(3))
with ThreadPoolExecutor(WORKERS) as pool:
    found.append(list(pool.map(lambda _: np.random.default_rng().random(), range(5))))
found += joblib.Parallel(2)(joblib.delayed(draws)() for _ in range(3))
script = f"{sys.executable} -c 'import random; print(random.random())'"
found.append(subprocess.check_output(f"{script}; {script}", shell=True).split())
numbers = [float(each) for row in found for each in row]
print(len(numbers), len(set(numbers)), sum(numbers))
```
"""


def printed(course, slug="a"):
    return re.findall(r"\d+\.\d{6,}", course.read(f"lectures/{slug}.pins.toml"))


def test_every_generator_is_seeded_and_none_repeats_another(course):
    course.write("pyproject.toml", "[tool.standarderror]\nseed = 7")
    course.write("lectures/draws.py", DRAWS)
    course.lecture(EVERYWHERE.replace("WORKERS", "int(__import__('os').environ['WORKERS'])"))
    course.passes("pin", env={"WORKERS": "2"})
    assert "97 97 " in course.read("lectures/a.pins.toml")
    course.passes("check", env={"WORKERS": "1", "STANDARDERROR_START": "spawn"})


def test_the_refusal_names_the_setting_and_front_matter_wins(course):
    block = "```python\nimport random\nprint(random.random())\n```\n"
    course.lecture(block)
    refusal = course.fails("pin")
    assert "two runs disagree" in refusal and "`seed = 0` under [tool.standarderror]" in refusal

    course.write("pyproject.toml", "[tool.standarderror]\nseed = 0")
    course.lecture("---\nseed: 1\n---\n" + block, "b")
    course.publish()
    assert (printed(course), printed(course, "b")) == (
        ["0.8444218515250481"],  # random.seed(0)
        ["0.13436424411240122"],
    )
    assert "was seeded with 0." in course.page() and "was seeded with 1." in course.page("b")

    course.write("pyproject.toml", "[tool.standarderror]\nseed = 1")
    assert "0.13436424411240122" in course.fails("build")
    course.write("pyproject.toml", "[tool.standarderror]\nseed = -1")
    assert "pyproject.toml:2: the setting `seed` cannot be used" in course.fails("build")


STUDY = """
---
seed: 3
---
```python
import random
import numpy as np
from standarderror.study import study

@study
def slow():
    return np.random.default_rng().random()

print(slow(), slow())
```
```python
print(np.random.default_rng().random(), np.random.random(), random.random())
print(np.random.default_rng(1).random())
```
"""


def test_a_reused_study_takes_its_turns_and_the_notebook_agrees(course):
    course.lecture(STUDY)
    course.publish()
    pinned = printed(course)
    assert len(set(pinned)) == 6 and pinned[-1] == "0.5118216247002567"  # as with no `seed`
    course.edit(
        "lectures/a.md", "print(np.random.default_rng(1)", "1\nprint(np.random.default_rng(1)"
    )
    course.passes("build")

    cells = json.loads(course.read("build/lectures/a/a.ipynb"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == pinned

    course.edit("lectures/a.md", "seed: 3", "seed: 4")
    course.passes("pin")
    assert set(printed(course)) & set(pinned) == {pinned[-1]}
