"""Which volumes of a title a text such as `v.2 pt.1 (1907)` stands for."""
