from regviz.cli import main

main()
