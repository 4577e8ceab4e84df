from foilset.command import run
from generators.mickey.command import main

if __name__ == "__main__":
    run(main, "python -m generators.mickey")
