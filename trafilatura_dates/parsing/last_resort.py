def read_marked(text, locale):
    return None
