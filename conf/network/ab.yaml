method: ab
