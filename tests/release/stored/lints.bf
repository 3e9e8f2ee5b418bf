Hello, world.
+[]>+-<[.]
