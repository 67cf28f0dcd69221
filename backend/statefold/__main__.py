from statefold.cli.main import main

main()
