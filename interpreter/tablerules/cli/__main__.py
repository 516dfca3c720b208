import sys

from tablerules.cli import main

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `python -m` puts the working folder there, which holds strangers' files
    main()
