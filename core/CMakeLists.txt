wfrt_layer(core)
