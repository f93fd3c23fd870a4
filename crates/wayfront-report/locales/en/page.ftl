### The controls of the replay page.
