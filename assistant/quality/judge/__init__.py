"""The citation judge: does the evidence that an answer cites say what the answer says?"""
