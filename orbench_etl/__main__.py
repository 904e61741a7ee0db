"""`python -m orbench_etl` is the `orbench` command."""

from orbench_etl.cli.main import main

if __name__ == "__main__":
    main()
