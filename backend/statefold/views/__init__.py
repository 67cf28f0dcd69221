"""Reading a folding: pictures, galleries and single positions, each in time proportional to what is shown."""
