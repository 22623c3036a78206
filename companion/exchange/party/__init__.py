"""Party: who is here, and how are they?"""
