"""`init` and `new`."""

import json
from importlib.metadata import version

import pytest
import yaml
from conftest import REPOSITORY

from standarderror.generator.cli.authoring.requirements import FILL_IN, install_line
from standarderror.generator.cli.authoring.start import workflow


def test_init_gives_a_course_that_builds_at_once(course):
    said = course.passes("init", "my course")
    assert "requirements-course.txt:3: warning" in said
    assert "warning" not in course.passes("build", "--root", "my course")
    assert "My course" in course.read("my course/build/index.html")
    assert f"numpy=={version('numpy')}\n" in course.read("my course/requirements-course.txt")
    steps = yaml.safe_load(course.read("my course/.github/workflows/publish.yml"))["jobs"]["check"]
    assert [step["run"] for step in steps["steps"] if "run" in step] == [
        "python -m pip install -r requirements-course.txt",
        "standarderror check",
        "standarderror build",
    ]
    before = course.site("my course")
    assert "Wrote" not in course.passes("init", "my course")
    assert course.site("my course") == before


def test_init_adds_to_a_project_and_changes_nothing_in_it(course):
    course.write("pyproject.toml", '[project]\nname = "mine"\n')
    course.write(".gitignore", "*.log\n")
    course.lecture("```python\nprint(1)\n```")
    before = course.site(".")
    said = course.passes("init")
    assert "[tool.standarderror]" in said
    assert "Add the line /build/" in said
    after = course.site(".")
    assert after.items() >= before.items()
    assert after.keys() - before.keys() == {
        "requirements-course.txt",
        ".github/workflows/publish.yml",
    }


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://me:token@example.org/a.git?key=b", "git+https://example.org/a.git@abc"),
        ("https://token@example.org:8443/a", "git+https://example.org:8443/a@abc"),
        ("ssh://git@example.org/a.git", "git+ssh://git@example.org/a.git@abc"),
        ("file:///home/me/a", FILL_IN),
    ],
)
def test_the_install_line_is_a_remote_url_with_no_credentials(url, line):
    assert (
        install_line(json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}))
        == line
    )


def test_a_wheel_leaves_the_install_line_to_the_author():
    assert install_line(None) == install_line('{"url": "https://example.org/a.whl"}') == FILL_IN


def test_this_repository_has_the_workflow_that_init_writes():
    ours = (REPOSITORY / ".github/workflows/publish.yml").read_text(encoding="utf-8")
    assert ours == workflow("3.13", "--editable .")


def test_new_starts_a_draft_of_the_next_episode(course):
    course.lecture("---\nseries: 'A: b'\nepisode: 7\n---\nText")
    course.passes("new", "yes")
    front = yaml.safe_load(course.read("lectures/yes.md").split("---")[1])
    assert front.items() >= {"title": "Yes", "series": "A: b", "episode": 8, "draft": True}.items()
    course.passes()
    assert "lectures/yes/index.html" not in course.site()
    assert "warning" not in course.passes("--drafts")


@pytest.mark.parametrize("slug", ["a", "A.md", "b", "index", "../c", "c/d", ".c", "c:d"])
def test_new_refuses_a_name_that_is_taken_or_unusable(course, slug):
    course.lecture("Text")
    course.write("lectures/b/index.qmd", "Text")
    before = course.site(".")
    course.fails("new", slug, status=2)
    assert course.site(".") == before
