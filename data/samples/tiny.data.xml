<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="tiny">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="do" pos="VERB">did</wf>
<wf lemma="not" pos="ADV">n't</wf>
<instance id="d000.s000.t001" lemma="raise" pos="VERB">raise</instance>
<wf lemma="its" pos="PRON">its</wf>
<instance id="d000.s000.t002" lemma="interest_rate" pos="NOUN">interest rates</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d000.s001">
<wf lemma="borrower" pos="NOUN">Borrowers</wf>
<wf lemma="be" pos="VERB">were</wf>
<instance id="d000.s001.t000" lemma="happy" pos="ADJ">happy</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
