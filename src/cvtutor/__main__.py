from cvtutor.cli import main

main()
