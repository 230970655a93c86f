"""Downloads, robots.txt, politeness and the address guard. Only `download` works without the bulk extra."""
