method: nlp
# What each signal adds to an edge; 0 leaves it out.
direct_speech: 1.0
direct_reference: 1.0
indirect_reference: 1.0
third_party_reference: 1.0
