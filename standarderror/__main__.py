from standarderror.generator.cli.main import main

main()
