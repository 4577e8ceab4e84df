from foilset.command import run
from generators.recast.command import main

if __name__ == "__main__":
    run(main, "python -m generators.recast")
