"""The preorder engine: Tilburg's system (Castro Ferreira and Krahmer), to compare against."""
