from warlog.main import main

main()
