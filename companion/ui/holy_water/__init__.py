"""Holy water: is it really holy?"""
