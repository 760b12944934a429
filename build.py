"""Build, check or pin this course. `python build.py --help` lists the verbs."""

from standarderror.generator.cli.main import main

if __name__ == "__main__":
    main()
