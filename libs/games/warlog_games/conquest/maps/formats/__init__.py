"""One reader for each kind of file. A reader fills a draft and leaves the judging to `checks`."""
