wfrt_layer(wavefront USES core)
