<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE TEI [<!ENTITY e "<hi>&#233;</hi>">]>
<TEI><teiHeader><title>Title</title></teiHeader><text><sp who="#ann"><speaker>Ann</speaker>
<l>caf&e; win-<lb break="no"/>ter<ref target="#n">1</ref><note>note</note></l>
<p><choice><sic>teh</sic><corr>the</corr></choice> <w join="right">do</w> <w>n't</w></p></sp></text></TEI>
