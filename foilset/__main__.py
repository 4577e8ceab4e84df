from foilset.cli import main

main()
