from story2vec.cli import main

main()
