from foilset.command import run
from generators.negate_cs.command import main

if __name__ == "__main__":
    run(main, "python -m generators.negate_cs")
